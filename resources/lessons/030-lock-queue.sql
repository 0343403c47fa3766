-- title: Waiting behind a waiter
-- Goal: See that locks are handed out from a queue.
-- Takeaway: A request also waits for conflicting requests ahead of it, so one blocked writer holds up every later locking reader.
-- setup
CREATE TABLE room (id INT PRIMARY KEY, beds INT NOT NULL);
INSERT INTO room VALUES (10, 1), (20, 2), (30, 3), (40, 4);
-- steps
A: BEGIN;
-- A shared lock.
-- expect: runs
A: SELECT * FROM room WHERE id = 20 LOCK IN SHARE MODE;
-- B queues for an exclusive one.
-- expect: waits
B: UPDATE room SET beds = 5 WHERE id = 20;
-- C's shared lock does not conflict with A's, but B is ahead of it in the queue.
-- expect: waits
C: SELECT * FROM room WHERE id = 20 LOCK IN SHARE MODE;
-- B is served, and then C.
A: COMMIT;
