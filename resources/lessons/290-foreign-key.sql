-- title: A child locks its parent
-- Goal: See the lock that a foreign key takes.
-- Takeaway: Inserting a child share-locks its parent. If you will update the parent too, lock it first.
-- setup
CREATE TABLE album (id INT PRIMARY KEY, photos INT NOT NULL);
CREATE TABLE photo (
  id INT PRIMARY KEY,
  album_id INT NOT NULL,
  views INT NOT NULL,
  FOREIGN KEY (album_id) REFERENCES album (id) ON DELETE CASCADE
);
INSERT INTO album VALUES (1, 1), (2, 1);
INSERT INTO photo VALUES (11, 1, 0), (21, 2, 0);
-- steps
A: BEGIN;
B: BEGIN;
-- The check of the foreign key locks album 1.
-- expect: runs
A: INSERT INTO photo VALUES (12, 1, 0);
-- B shares that lock.
-- expect: runs
B: INSERT INTO photo VALUES (13, 1, 0);
-- expect: waits
A: UPDATE album SET photos = photos + 1 WHERE id = 1;
-- Both hold the foreign key's shared lock, and both now want an exclusive one.
-- expect: deadlock
B: UPDATE album SET photos = photos + 1 WHERE id = 1;
A: COMMIT;
B: COMMIT;
