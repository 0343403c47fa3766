-- title: READ UNCOMMITTED: a dirty read
-- Goal: See a value that never existed.
-- Takeaway: At this level a read sees changes that may still be rolled back.
-- setup
CREATE TABLE room (id INT PRIMARY KEY, beds INT NOT NULL);
INSERT INTO room VALUES (10, 1), (20, 2), (30, 3), (40, 4);
-- steps
B: SET SESSION TRANSACTION ISOLATION LEVEL READ UNCOMMITTED;
A: BEGIN;
A: UPDATE room SET beds = 99 WHERE id = 20;
-- B sees the uncommitted value.
-- expect: runs, 1 row
B: SELECT * FROM room WHERE beds = 99;
A: ROLLBACK;
-- After the rollback, that value is gone.
-- expect: runs, 0 rows
B: SELECT * FROM room WHERE beds = 99;
