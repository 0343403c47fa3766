-- A small bank. requests.sql is what its application sends, and query.log is the general log of that.
CREATE TABLE customer (
  id INT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  name VARCHAR(40) NOT NULL,
  tickets INT NOT NULL DEFAULT 0
) ENGINE=InnoDB;
INSERT INTO customer VALUES (1, 'Customer 1', 0), (2, 'Customer 2', 0), (3, 'Customer 3', 0);

CREATE TABLE account (
  id INT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  balance INT NOT NULL
) ENGINE=InnoDB;
INSERT INTO account VALUES (1, 500), (2, 500), (3, 500), (4, 500), (5, 500);

CREATE TABLE account_tag (
  account_id INT NOT NULL,
  tag VARCHAR(20) NOT NULL,
  PRIMARY KEY (account_id, tag)
) ENGINE=InnoDB;

CREATE TABLE card (
  id INT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  credit INT NOT NULL
) ENGINE=InnoDB;
INSERT INTO card VALUES (1, 100), (2, 100), (3, 100);

CREATE TABLE ticket (
  id INT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  customer_id INT NOT NULL,
  subject VARCHAR(80) NOT NULL,
  FOREIGN KEY (customer_id) REFERENCES customer (id)
) ENGINE=InnoDB;
