-- title: Insert intentions
-- Goal: See why two inserts into one gap do not wait for each other.
-- Takeaway: An insert asks for its gap with an insert intention, which waits for gap locks and stops nobody.
-- setup
CREATE TABLE room (id INT PRIMARY KEY, beds INT NOT NULL);
INSERT INTO room VALUES (10, 1), (20, 2), (30, 3), (40, 4);
-- steps
A: BEGIN;
B: BEGIN;
C: BEGIN;
-- C locks the gap.
-- expect: runs
C: SELECT * FROM room WHERE id = 25 FOR UPDATE;
-- An insert intention shows only when it has to wait.
-- expect: waits
A: INSERT INTO room VALUES (22, 1);
-- B waits for C too, not for A.
-- expect: waits
B: INSERT INTO room VALUES (28, 1);
-- Both inserts go through, although neither has committed.
C: COMMIT;
A: COMMIT;
B: COMMIT;
