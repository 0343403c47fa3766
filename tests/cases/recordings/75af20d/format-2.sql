-- title: Two batches meet in opposite orders
-- format: 2
-- setup
CREATE TABLE t (id INT PRIMARY KEY, n INT);
INSERT INTO t VALUES (1, 0), (2, 0);
-- steps
A pause before row 2: INSERT INTO t VALUES (1, 1), (2, 1) ON DUPLICATE KEY UPDATE n = n + 1;
B: INSERT INTO t VALUES (2, 1), (1, 1) ON DUPLICATE KEY UPDATE n = n + 1;
A resume;
