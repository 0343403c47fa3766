-- title: The AUTO-INC lock
-- Goal: See one stalled copy stop every insert.
-- Takeaway: With innodb_autoinc_lock_mode below 2, an insert of an unknown number of rows holds the counter until it ends.
-- Servers: 5.7 and MariaDB default to mode 1, and C waits. MySQL 8 and later default to mode 2, and it does not.
-- setup
CREATE TABLE room (id INT PRIMARY KEY, beds INT NOT NULL);
INSERT INTO room VALUES (10, 1), (20, 2), (30, 3), (40, 4);
CREATE TABLE ticket (id INT AUTO_INCREMENT PRIMARY KEY, room_id INT NOT NULL);
-- steps
A: BEGIN;
A: UPDATE room SET beds = 5 WHERE id = 30;
-- B has copied two rows, and waits for the third.
-- expect: waits
B: INSERT INTO ticket (room_id) SELECT id FROM room;
-- Whether C waits for the counter depends on the lock mode.
-- expect: runs
-- expect on 5.7 mariadb: waits
C: INSERT INTO ticket (room_id) VALUES (99);
A: COMMIT;
