-- title: SERIALIZABLE: reads that lock
-- Goal: See how the strictest level works.
-- Takeaway: Inside a transaction, every plain read becomes a read in share mode.
-- Servers: 5.7 lists the shared locks of a transaction that has only read once somebody waits for them.
-- setup
CREATE TABLE room (id INT PRIMARY KEY, beds INT NOT NULL);
INSERT INTO room VALUES (10, 1), (20, 2), (30, 3), (40, 4);
-- steps
A: SET SESSION TRANSACTION ISOLATION LEVEL SERIALIZABLE;
A: BEGIN;
-- A plain SELECT, with shared locks on all that it read.
-- expect: runs
A: SELECT SUM(beds) FROM room;
-- The sum has to stay true until A ends.
-- expect: waits
B: INSERT INTO room VALUES (25, 1);
A: COMMIT;
