-- title: A gap lock
-- Goal: See what is locked when a row is not there.
-- Takeaway: A locking search for a missing key locks the whole gap in which it would be. That stops inserts there, and nothing else.
-- setup
CREATE TABLE room (id INT PRIMARY KEY, beds INT NOT NULL);
INSERT INTO room VALUES (10, 1), (20, 2), (30, 3), (40, 4);
-- steps
A: BEGIN;
-- There is no 25. A locks the gap between 20 and 30, which is named after the record on its right.
-- expect: runs, 0 rows
A: SELECT * FROM room WHERE id = 25 FOR UPDATE;
-- The record 30 itself is not locked.
-- expect: runs
B: UPDATE room SET beds = 5 WHERE id = 30;
-- Two locks on one gap never conflict, even exclusive ones.
-- expect: runs
B: SELECT * FROM room WHERE id = 27 FOR UPDATE;
-- 22 is not 25, but it is in the same gap.
-- expect: waits, 1 row
B: INSERT INTO room VALUES (22, 1);
A: COMMIT;
