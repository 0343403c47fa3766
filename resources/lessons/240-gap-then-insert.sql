-- title: Lock the gap, then insert
-- Goal: See why FOR UPDATE cannot reserve a row that is not there.
-- Takeaway: Two sessions can hold one gap, and then neither can insert into it.
-- setup
CREATE TABLE room (id INT PRIMARY KEY, beds INT NOT NULL);
INSERT INTO room VALUES (10, 1), (20, 2), (30, 3), (40, 4);
-- steps
A: BEGIN;
B: BEGIN;
-- A locks the gap before 30.
-- expect: runs, 0 rows
A: SELECT * FROM room WHERE id = 22 FOR UPDATE;
-- B locks the same gap, without waiting.
-- expect: runs, 0 rows
B: SELECT * FROM room WHERE id = 28 FOR UPDATE;
-- B's gap lock stops A.
-- expect: waits
A: INSERT INTO room VALUES (22, 1);
-- A's gap lock stops B.
-- expect: deadlock
B: INSERT INTO room VALUES (28, 1);
A: COMMIT;
B: COMMIT;
