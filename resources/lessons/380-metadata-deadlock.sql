-- title: A deadlock with no report
-- Goal: See a deadlock that InnoDB knows nothing of.
-- Takeaway: A metadata deadlock gives error 1213 too, but leaves the latest deadlock report as it was.
-- setup
CREATE TABLE room (id INT PRIMARY KEY, beds INT NOT NULL);
INSERT INTO room VALUES (10, 1), (20, 2), (30, 3), (40, 4);
-- steps
A: BEGIN;
-- A metadata lock for reading.
-- expect: runs
A: SELECT * FROM room;
-- B waits for A.
-- expect: waits
B: DROP TABLE room;
-- A needs a metadata lock for writing, and queues behind B.
-- expect: deadlock
A: UPDATE room SET beds = 5 WHERE id = 20;
