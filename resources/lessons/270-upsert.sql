-- title: An upsert
-- Goal: See the lock that ON DUPLICATE KEY UPDATE takes.
-- Takeaway: On the primary key, an upsert goes straight for an exclusive record lock, so a second one simply waits.
-- setup
CREATE TABLE room (id INT PRIMARY KEY, beds INT NOT NULL);
INSERT INTO room VALUES (10, 1), (20, 2), (30, 3), (40, 4);
-- steps
A: BEGIN;
B: BEGIN;
-- The server counts an updated row as two.
-- expect: runs, 2 rows
A: INSERT INTO room VALUES (20, 1) ON DUPLICATE KEY UPDATE beds = beds + 1;
-- There is no shared lock to upgrade.
-- expect: waits, 2 rows
B: INSERT INTO room VALUES (20, 1) ON DUPLICATE KEY UPDATE beds = beds + 1;
A: COMMIT;
B: COMMIT;
