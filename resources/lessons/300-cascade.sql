-- title: A cascade
-- Goal: See a statement wait on a table that it does not name.
-- Takeaway: A cascade locks from parent to child. Code that goes from child to parent crosses it.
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
-- A locks a child row.
-- expect: runs
A: UPDATE photo SET views = views + 1 WHERE id = 11;
-- B locks the parent, and its cascade needs that child row.
-- expect: waits
B: DELETE FROM album WHERE id = 1;
-- A needs the parent. That is a cycle.
-- expect: deadlock
A: UPDATE album SET photos = 1 WHERE id = 1;
A: COMMIT;
B: COMMIT;
