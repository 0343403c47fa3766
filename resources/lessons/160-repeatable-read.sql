-- title: REPEATABLE READ: two views of one table
-- Goal: See that plain reads and writes look at different data.
-- Takeaway: Plain reads keep the snapshot of the first one. Writes and locking reads use the latest rows.
-- setup
CREATE TABLE room (id INT PRIMARY KEY, beds INT NOT NULL);
INSERT INTO room VALUES (10, 1), (20, 2), (30, 3), (40, 4);
-- steps
A: BEGIN;
-- The first read fixes the snapshot.
-- expect: runs, 4 rows
A: SELECT * FROM room;
-- B commits a fifth row.
-- expect: runs
B: INSERT INTO room VALUES (25, 1);
-- A does not see it.
-- expect: runs, 4 rows
A: SELECT * FROM room;
-- A locking read does. With innodb_snapshot_isolation, MariaDB refuses it instead.
-- expect: runs, 5 rows
-- expect on mariadb-11.6.2+: runs, error 1020
A: SELECT * FROM room FOR UPDATE;
A: COMMIT;
