-- title: What a duplicate key leaves behind
-- Goal: See an insert that fails and still locks.
-- Takeaway: An insert that meets a duplicate keeps a shared lock on it. Two of them, followed by updates, deadlock.
-- setup
CREATE TABLE room (id INT PRIMARY KEY, beds INT NOT NULL);
INSERT INTO room VALUES (10, 1), (20, 2), (30, 3), (40, 4);
-- steps
A: BEGIN;
B: BEGIN;
-- No row is added, but A now shares the record 20.
-- expect: runs, 0 rows
A: INSERT IGNORE INTO room VALUES (20, 0);
-- The error does not release the lock either.
-- expect: runs, error 1062
B: INSERT INTO room VALUES (20, 0);
-- expect: waits
A: UPDATE room SET beds = beds + 1 WHERE id = 20;
-- Each waits for the other's shared lock.
-- expect: deadlock
B: UPDATE room SET beds = beds + 1 WHERE id = 20;
A: COMMIT;
B: COMMIT;
