-- title: A migration that gives way
-- Goal: Keep a waiting ALTER TABLE from stopping the table for long.
-- Takeaway: With a short lock_wait_timeout a migration fails instead of holding everybody up. Try it again until it gets through.
-- setup
CREATE TABLE room (id INT PRIMARY KEY, beds INT NOT NULL);
INSERT INTO room VALUES (10, 1), (20, 2), (30, 3), (40, 4);
-- steps
A: BEGIN;
A: SELECT * FROM room;
B: SET SESSION lock_wait_timeout = 1;
-- B waits behind the open transaction, but only for a second.
-- expect: waits, timeout
B: ALTER TABLE room ADD COLUMN view_of VARCHAR(20);
-- B has given up, so nothing queues behind it any more.
-- expect: runs
B: SELECT * FROM room;
