<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-lockscope">
    <comment>LockScope recording</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <glob pattern="*.lockscope"/>
    <magic priority="60">
      <match type="string" offset="0" value="SQLite format 3">
        <match type="string" offset="68" value="LkSc"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
