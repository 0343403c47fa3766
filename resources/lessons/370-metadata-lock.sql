-- title: A metadata pile-up
-- Goal: See one open read stop a whole table.
-- Takeaway: A waiting ALTER TABLE stops every later statement on its table. Give it a short lock_wait_timeout, and end old transactions first.
-- setup
CREATE TABLE room (id INT PRIMARY KEY, beds INT NOT NULL);
INSERT INTO room VALUES (10, 1), (20, 2), (30, 3), (40, 4);
-- steps
A: BEGIN;
-- No row lock, but a metadata lock until the transaction ends.
-- expect: runs
A: SELECT * FROM room;
-- B needs the table to itself for a moment.
-- expect: waits
B: ALTER TABLE room ADD COLUMN view_of VARCHAR(20);
-- Even a plain read queues behind B.
-- expect: waits
C: SELECT * FROM room;
-- Everything moves again.
A: COMMIT;
