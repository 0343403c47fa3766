-- title: Delete and insert again
-- Goal: See neighbours in a unique index get in the way of each other.
-- Takeaway: A deleted record stays until it is purged, and the duplicate check for its key also locks the gaps around it. Update the row instead.
-- setup
CREATE TABLE tag (id INT PRIMARY KEY, word VARCHAR(10) NOT NULL, uses INT NOT NULL, UNIQUE KEY one_word (word));
INSERT INTO tag VALUES (10, 'ash', 0), (20, 'elm', 0), (30, 'oak', 0), (40, 'yew', 0);
-- steps
A: BEGIN;
-- 'elm' is only marked as deleted.
-- expect: runs
A: DELETE FROM tag WHERE id = 20;
-- The check for a duplicate finds that record, and share-locks the gaps on both sides of it.
-- expect: runs
A: INSERT INTO tag VALUES (21, 'elm', 0);
-- Another word, in the gap after 'elm'. Two sessions that do this to each other deadlock.
-- expect: waits
B: INSERT INTO tag VALUES (31, 'fir', 0);
A: COMMIT;
