-- title: The lock that is not listed
-- Goal: See how a new row is protected.
-- Takeaway: A new record carries the id of its transaction, which is its lock. The server lists it only when somebody runs into it.
-- setup
CREATE TABLE room (id INT PRIMARY KEY, beds INT NOT NULL);
INSERT INTO room VALUES (10, 1), (20, 2), (30, 3), (40, 4);
-- steps
A: BEGIN;
-- The server lists no record lock. The one shown is inferred.
-- expect: runs
A: INSERT INTO room VALUES (25, 1);
-- B runs into it, and makes it a listed lock of A's.
-- expect: waits, 1 row
B: SELECT * FROM room WHERE id = 25 FOR UPDATE;
A: COMMIT;
