-- title: A batch, whole and in chunks
-- Goal: See a clean-up job stop the application, and then let it work.
-- Takeaway: A batch locks every row that it reads. Run it for one stretch of the primary key at a time, and commit after each.
-- setup
CREATE TABLE booking (id INT PRIMARY KEY, nights INT NOT NULL);
INSERT INTO booking VALUES (10, 0), (20, 2), (30, 0), (40, 1), (50, 3), (60, 2), (70, 4), (80, 1);
-- steps
A: BEGIN;
-- Two rows match, but A reads and locks all eight.
-- expect: 2 rows
A: UPDATE booking SET nights = 1 WHERE nights = 0;
-- The job does not change this row, and yet B waits.
-- expect: waits
B: UPDATE booking SET nights = 5 WHERE id = 70;
A: ROLLBACK;
A: BEGIN;
-- The first chunk locks only its own stretch of the key.
-- expect: 1 row
A: UPDATE booking SET nights = 1 WHERE id >= 0 AND id < 25 AND nights = 0;
-- Outside that stretch, work goes on.
-- expect: runs
B: UPDATE booking SET nights = 6 WHERE id = 70;
A: COMMIT;
