-- title: The simplest deadlock
-- Goal: See a cycle form.
-- Takeaway: Take rows in one order everywhere, and the later transaction simply waits.
-- setup
CREATE TABLE room (id INT PRIMARY KEY, beds INT NOT NULL);
INSERT INTO room VALUES (10, 1), (20, 2), (30, 3), (40, 4);
-- steps
A: BEGIN;
B: BEGIN;
-- A locks row 10.
-- expect: runs
A: UPDATE room SET beds = beds - 1 WHERE id = 10;
-- B locks row 20.
-- expect: runs
B: UPDATE room SET beds = beds - 1 WHERE id = 20;
-- A waits for B. That is no deadlock yet.
-- expect: waits, 1 row
A: UPDATE room SET beds = beds + 1 WHERE id = 20;
-- This closes the cycle. B's whole transaction is rolled back.
-- expect: deadlock
B: UPDATE room SET beds = beds + 1 WHERE id = 10;
A: COMMIT;
B: COMMIT;
