-- title: A next-key lock
-- Goal: See how a range is locked.
-- Takeaway: A range scan locks each record together with the gap before it, so that no new row can appear in the range.
-- Servers: 5.7 and MariaDB lock the first record past the range. MySQL 8 and later lock only the gap before it.
-- setup
CREATE TABLE room (id INT PRIMARY KEY, beds INT NOT NULL);
INSERT INTO room VALUES (10, 1), (20, 2), (30, 3), (40, 4);
-- steps
A: BEGIN;
-- Next-key locks on 20 and 30, and a lock at 40, where the scan found its end.
-- expect: runs, 2 rows
A: SELECT * FROM room WHERE id > 15 AND id < 35 FOR UPDATE;
-- 12 is outside the range, but in the gap before 20.
-- expect: waits
B: INSERT INTO room VALUES (12, 1);
-- The scan never got this far.
-- expect: runs
C: INSERT INTO room VALUES (45, 1);
-- Whether the record that ended the scan is locked, or only its gap, depends on the server.
-- expect: runs
-- expect on 5.7 mariadb: waits
D: UPDATE room SET beds = 5 WHERE id = 40;
A: COMMIT;
