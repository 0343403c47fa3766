-- title: A lock wait timeout
-- Goal: See what a timeout undoes, and what it does not.
-- Takeaway: Error 1205 fails one statement. The transaction stays open, with its changes and its locks, until you roll it back.
-- setup
CREATE TABLE room (id INT PRIMARY KEY, beds INT NOT NULL);
INSERT INTO room VALUES (10, 1), (20, 2), (30, 3), (40, 4);
-- steps
A: BEGIN;
A: UPDATE room SET beds = 5 WHERE id = 20;
B: SET innodb_lock_wait_timeout = 1;
B: BEGIN;
-- The first half of B's work.
-- expect: runs
B: UPDATE room SET beds = 7 WHERE id = 30;
-- The second half waits for a second, and fails.
-- expect: waits, timeout
B: UPDATE room SET beds = 7 WHERE id = 20;
-- The first half is still there. A COMMIT now would save half of the work.
-- expect: 1 row
B: SELECT * FROM room WHERE beds = 7;
B: ROLLBACK;
