-- title: No usable index
-- Goal: See what a scan locks.
-- Takeaway: InnoDB locks what a statement reads, not what it changes. With no index, that is the whole table.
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
-- One row changes. Every record and every gap is locked.
-- expect: runs, 1 row
A: UPDATE seat SET price = 35 WHERE price = 30;
-- A row that A only looked at.
-- expect: waits
B: UPDATE seat SET price = 55 WHERE id = 10;
-- The end of the table is locked too.
-- expect: waits
C: INSERT INTO seat VALUES (60, 'K1', 9, 5);
A: COMMIT;
