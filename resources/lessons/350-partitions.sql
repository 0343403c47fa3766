-- title: Partitions that are not pruned
-- Goal: See one small update lock a gap in every partition.
-- Takeaway: Name the partition key, or the statement searches, and locks, every partition.
-- setup
CREATE TABLE sale (id INT, yr INT, total INT NOT NULL, PRIMARY KEY (id, yr))
  PARTITION BY LIST (yr) (PARTITION p24 VALUES IN (2024), PARTITION p25 VALUES IN (2025));
INSERT INTO sale VALUES (1, 2024, 5), (2, 2024, 5), (3, 2025, 5), (4, 2025, 5);
-- steps
A: BEGIN;
-- The row is in p25. The search of p24 locks its end.
-- expect: runs, 1 row
A: UPDATE sale SET total = 6 WHERE id = 3;
-- Another id, in another partition.
-- expect: waits
B: INSERT INTO sale VALUES (9, 2024, 1);
A: COMMIT;
