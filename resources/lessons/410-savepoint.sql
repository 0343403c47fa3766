-- title: A savepoint keeps its locks
-- Goal: See what ROLLBACK TO gives back.
-- Takeaway: Rolling back to a savepoint undoes changes, but keeps the locks on rows that existed.
-- setup
CREATE TABLE room (id INT PRIMARY KEY, beds INT NOT NULL);
INSERT INTO room VALUES (10, 1), (20, 2), (30, 3), (40, 4);
-- steps
A: BEGIN;
A: UPDATE room SET beds = 5 WHERE id = 10;
A: SAVEPOINT before_second;
A: UPDATE room SET beds = 5 WHERE id = 20;
-- The row 20 has its old value again.
-- expect: runs
A: ROLLBACK TO before_second;
-- But A still holds it.
-- expect: waits
B: UPDATE room SET beds = 6 WHERE id = 20;
A: COMMIT;
