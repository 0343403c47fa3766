-- title: Shared and exclusive
-- Goal: See which locks on one record get along.
-- Takeaway: Shared locks get along with each other. An exclusive lock gets along with none.
-- Servers: 5.7 lists the shared locks of a transaction that has only read once somebody waits for them.
-- setup
CREATE TABLE room (id INT PRIMARY KEY, beds INT NOT NULL);
INSERT INTO room VALUES (10, 1), (20, 2), (30, 3), (40, 4);
-- steps
A: BEGIN;
B: BEGIN;
-- A keeps the row from changing.
-- expect: runs
A: SELECT * FROM room WHERE id = 20 LOCK IN SHARE MODE;
-- So does B, without waiting.
-- expect: runs
B: SELECT * FROM room WHERE id = 20 LOCK IN SHARE MODE;
-- C has to wait until both shared locks are released.
-- expect: waits, 1 row
C: UPDATE room SET beds = 5 WHERE id = 20;
-- C still waits for B.
A: COMMIT;
-- Now C goes on.
B: COMMIT;
