-- title: How the victim is chosen
-- Goal: See that the victim is not always the one who closes the cycle.
-- Takeaway: The server rolls back the lightest transaction, weighed by its changed rows and its locks.
-- setup
CREATE TABLE room (id INT PRIMARY KEY, beds INT NOT NULL);
INSERT INTO room VALUES (10, 1), (20, 2), (30, 3), (40, 4);
-- steps
A: BEGIN;
B: BEGIN;
-- A changes one row.
-- expect: runs
A: UPDATE room SET beds = 9 WHERE id = 10;
-- B changes three.
-- expect: runs, 3 rows
B: UPDATE room SET beds = 9 WHERE id >= 20;
-- expect: waits, deadlock
A: UPDATE room SET beds = 8 WHERE id = 20;
-- B closes the cycle, but A is cheaper to undo.
-- expect: runs, 1 row
B: UPDATE room SET beds = 8 WHERE id = 10;
B: COMMIT;
