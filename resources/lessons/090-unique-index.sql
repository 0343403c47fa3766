-- title: Through a unique index
-- Goal: See what a search by a unique key locks.
-- Takeaway: A search through a secondary index locks twice: the index record, and the row in the primary key.
-- Servers: MySQL locks the unique record alone. MariaDB also locks the gap before it.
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
-- One lock in one_code, and one in PRIMARY.
-- expect: runs, 1 row
A: UPDATE seat SET price = 45 WHERE code = 'C1';
-- B wants the same row, through another index.
-- expect: waits
B: UPDATE seat SET price = 44 WHERE id = 20;
-- This goes into the gap before 'C1'. Whether that is locked depends on the server.
-- expect: runs
-- expect on mariadb: waits
C: INSERT INTO seat VALUES (15, 'B1', 1, 50);
A: COMMIT;
