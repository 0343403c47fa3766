-- title: INSERT ... SELECT
-- Goal: See a copy stop the writers of its source.
-- Takeaway: At REPEATABLE READ, the source of INSERT ... SELECT is read with shared locks.
-- setup
CREATE TABLE room (id INT PRIMARY KEY, beds INT NOT NULL);
INSERT INTO room VALUES (10, 1), (20, 2), (30, 3), (40, 4);
CREATE TABLE room_copy LIKE room;
-- steps
A: BEGIN;
-- Every record of room is now share-locked.
-- expect: runs, 4 rows
A: INSERT INTO room_copy SELECT * FROM room;
-- B waits for a statement that only read this table.
-- expect: waits
B: UPDATE room SET beds = 5 WHERE id = 20;
A: COMMIT;
