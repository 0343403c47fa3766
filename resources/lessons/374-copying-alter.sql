-- title: An ALTER TABLE that copies
-- Goal: See which lock a migration holds while it copies a table.
-- Takeaway: Changing a column's type copies the table, and no session can write to it meanwhile. Add LOCK=NONE, and the server refuses such a change instead of making it.
-- setup
CREATE TABLE room (id INT PRIMARY KEY, beds INT NOT NULL);
INSERT INTO room VALUES (10, 1), (20, 2), (30, 3), (40, 4);
-- steps
A: BEGIN;
-- This open read only keeps the ALTER from ending, so that there is time to look at it.
A: SELECT * FROM room;
-- B has copied the rows under a SHARED_NO_WRITE lock. With millions of rows, that takes minutes.
-- expect: waits
B: ALTER TABLE room MODIFY beds BIGINT NOT NULL, LOCK=SHARED;
-- expect: waits
C: UPDATE room SET beds = 5 WHERE id = 20;
A: COMMIT;
