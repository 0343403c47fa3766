-- title: The end of the index
-- Goal: See how the space after the last record is locked.
-- Takeaway: A search past the last key locks the gap before the supremum, and so stops every insert of a higher key.
-- setup
CREATE TABLE room (id INT PRIMARY KEY, beds INT NOT NULL);
INSERT INTO room VALUES (10, 1), (20, 2), (30, 3), (40, 4);
-- steps
A: BEGIN;
-- Nothing is deleted, but everything above 40 is locked.
-- expect: runs, 0 rows
A: DELETE FROM room WHERE id = 99;
-- With rising ids, that is every new row.
-- expect: waits
B: INSERT INTO room VALUES (5000, 1);
A: COMMIT;
