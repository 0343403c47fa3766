-- title: Through an index that is not unique
-- Goal: See why an equality locks gaps on both sides.
-- Takeaway: Where a value can repeat, a search locks its matches, the gaps before them, and the gap after the last.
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
-- In by_zone, everything between zone 1 and zone 5 is locked.
-- expect: runs, 2 rows
A: SELECT * FROM seat FORCE INDEX (by_zone) WHERE zone = 3 FOR UPDATE;
-- Zone 4 falls into the gap after the last match.
-- expect: waits
B: INSERT INTO seat VALUES (60, 'K1', 4, 10);
-- A record's key ends with the primary key, so (5, 70) comes after (5, 40).
-- expect: runs
C: INSERT INTO seat VALUES (70, 'L1', 5, 10);
-- And (5, 35) comes before it.
-- expect: waits
D: INSERT INTO seat VALUES (35, 'M1', 5, 10);
A: COMMIT;
