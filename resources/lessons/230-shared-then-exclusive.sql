-- title: Shared, then exclusive
-- Goal: See a deadlock on a single row.
-- Takeaway: If you are going to write a row, read it FOR UPDATE.
-- setup
CREATE TABLE room (id INT PRIMARY KEY, beds INT NOT NULL);
INSERT INTO room VALUES (10, 1), (20, 2), (30, 3), (40, 4);
-- steps
A: BEGIN;
B: BEGIN;
-- expect: runs
A: SELECT * FROM room WHERE id = 20 LOCK IN SHARE MODE;
-- Both share the row.
-- expect: runs
B: SELECT * FROM room WHERE id = 20 LOCK IN SHARE MODE;
-- A needs B's shared lock gone.
-- expect: waits
A: UPDATE room SET beds = beds + 1 WHERE id = 20;
-- B needs A's shared lock gone, so each waits for the other.
-- expect: deadlock
B: UPDATE room SET beds = beds + 1 WHERE id = 20;
A: COMMIT;
B: COMMIT;
