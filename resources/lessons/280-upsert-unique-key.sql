-- title: An upsert on a second unique key
-- Goal: See upserts on different keys collide.
-- Takeaway: A duplicate in a secondary unique key is locked with its gap, at every isolation level.
-- Servers: MySQL 8 and later also lock a gap of the primary key, where the refused row would have gone.
-- setup
CREATE TABLE tag (id INT PRIMARY KEY, word VARCHAR(10) NOT NULL, uses INT NOT NULL, UNIQUE KEY one_word (word));
INSERT INTO tag VALUES (10, 'ash', 0), (20, 'elm', 0), (30, 'oak', 0), (40, 'yew', 0);
-- steps
A: BEGIN;
-- A locks 'oak', and the gap before it.
-- expect: runs
A: INSERT INTO tag VALUES (25, 'oak', 1) ON DUPLICATE KEY UPDATE uses = uses + 1;
-- B inserts another word, which falls into that gap.
-- expect: waits
B: INSERT INTO tag VALUES (5, 'fir', 1) ON DUPLICATE KEY UPDATE uses = uses + 1;
A: COMMIT;
