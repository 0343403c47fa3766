-- title: READ COMMITTED: reads that differ
-- Goal: See what is given up with gap locks.
-- Takeaway: Each statement sees what is committed by then, and searches lock no gaps, so rows can appear between two reads.
-- setup
CREATE TABLE room (id INT PRIMARY KEY, beds INT NOT NULL);
INSERT INTO room VALUES (10, 1), (20, 2), (30, 3), (40, 4);
-- steps
A: SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED;
A: BEGIN;
-- Records only, and no gaps.
-- expect: runs, 2 rows
A: SELECT * FROM room WHERE id > 15 AND id < 35 FOR UPDATE;
-- Nothing stops the insert.
-- expect: runs
B: INSERT INTO room VALUES (25, 1);
-- A phantom: the same range has one more row.
-- expect: runs, 3 rows
A: SELECT * FROM room WHERE id > 15 AND id < 35;
A: COMMIT;
