-- title: A record lock
-- Goal: See what an UPDATE by primary key locks, and for how long.
-- Takeaway: A row lock lasts until the transaction ends. It stops other writers of that row, and nobody else.
-- setup
CREATE TABLE room (id INT PRIMARY KEY, beds INT NOT NULL);
INSERT INTO room VALUES (10, 1), (20, 2), (30, 3), (40, 4);
-- steps
A: BEGIN;
-- A takes an exclusive lock on one record of the primary key.
-- expect: runs, 1 row
A: UPDATE room SET beds = 5 WHERE id = 20;
-- Another row is free.
-- expect: runs
B: UPDATE room SET beds = 6 WHERE id = 30;
-- A plain read takes no row lock, and sees the last committed value.
-- expect: runs, 1 row
B: SELECT * FROM room WHERE id = 20 AND beds = 2;
-- This is the row that A holds.
-- expect: waits, 1 row
B: UPDATE room SET beds = 6 WHERE id = 20;
-- The lock goes with the transaction, and B's update goes through.
A: COMMIT;
