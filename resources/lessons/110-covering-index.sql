-- title: A covering read
-- Goal: See a shared read that never reaches the row.
-- Takeaway: A share-mode read that an index answers alone locks only that index. Columns outside it can still change.
-- setup
CREATE TABLE seat (
  id INT PRIMARY KEY,
  code CHAR(2) NOT NULL,
  zone INT NOT NULL,
  price INT NOT NULL,
  UNIQUE KEY one_code (code),
  KEY by_zone (zone)
);
INSERT INTO seat VALUES (10, 'A1', 1, 50), (20, 'C1', 3, 40), (30, 'E1', 3, 30), (40, 'G1', 5, 20), (50, 'J1', 7, 10);
-- steps
A: BEGIN;
-- by_zone holds both zone and id, so PRIMARY is not touched.
-- expect: runs, 1 row
A: SELECT id FROM seat FORCE INDEX (by_zone) WHERE zone = 5 LOCK IN SHARE MODE;
-- The price is not in that index.
-- expect: runs
B: UPDATE seat SET price = 25 WHERE id = 40;
-- This has to change the record that A holds.
-- expect: waits
B: UPDATE seat SET zone = 9 WHERE id = 40;
A: COMMIT;
