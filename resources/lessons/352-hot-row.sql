-- title: A hot row
-- Goal: See how one counter makes transactions run one at a time.
-- Takeaway: A row stays locked until COMMIT. Update a row that everybody needs as the last statement, so that it is held only for a moment.
-- setup
CREATE TABLE hotel (id INT PRIMARY KEY, bookings INT NOT NULL);
CREATE TABLE booking (id INT PRIMARY KEY, guest VARCHAR(20) NOT NULL);
INSERT INTO hotel VALUES (1, 0);
-- steps
A: BEGIN;
-- A counts first, and keeps that row for the rest of its work.
A: UPDATE hotel SET bookings = bookings + 1 WHERE id = 1;
B: BEGIN;
-- B does its own work first, beside A.
-- expect: runs
B: INSERT INTO booking VALUES (2, 'mink');
-- B needs the counter, and has to wait for all that A still has to do.
-- expect: waits
B: UPDATE hotel SET bookings = bookings + 1 WHERE id = 1;
A: INSERT INTO booking VALUES (1, 'otter');
A: COMMIT;
-- B counted last, so it holds the row for this one statement only.
B: COMMIT;
