<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.lockscope.LockScope</id>
  <name>LockScope</name>
  <summary>Step through MySQL and MariaDB deadlocks</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      LockScope replays or captures the transactions of several sessions step by step, and draws which index records
      each one holds and waits for. It reads deadlock reports and error logs, turns a report into a running deadlock,
      and tests each fix that it suggests in every order on a real server.
    </p>
  </description>
  <launchable type="desktop-id">org.lockscope.LockScope.desktop</launchable>
  <provides>
    <binary>lockscope</binary>
    <mediatype>application/x-lockscope</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
