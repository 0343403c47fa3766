-- title: Captured deadlock
-- Captured on MySQL 8.4.2: A is #96 and B is #95.
-- Statements of B may have been missed.
-- The rows were read after the incident, without those that it inserted.
-- setup
CREATE TABLE `wallet` (
  `id` int NOT NULL,
  `owner` varchar(20) NOT NULL,
  `balance` int NOT NULL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `by_owner` (`owner`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb3;
SET time_zone = '+00:00', sql_mode = 'NO_AUTO_VALUE_ON_ZERO';
INSERT INTO wallet (id, owner, balance) VALUES (10, 'otter', 0);
INSERT INTO wallet (id, owner, balance) VALUES (20, '水獭', 5);
INSERT INTO wallet (id, owner, balance) VALUES (30, 'stoat', 3);
-- steps
B: BEGIN;
-- A guess: the statement that took this lock was not seen.
B: SELECT * FROM wallet FORCE INDEX (PRIMARY) WHERE id = 20 FOR UPDATE;
A: begin;
A: update wallet set balance=0 where id=10;
A: do sleep(.5);
A: update wallet set balance=5 where id=20;
B: update wallet set balance=7 where id=10;
-- The capture ends here. What the sessions did next is not known.
A: COMMIT;
B: COMMIT;
