-- One request at a time, so nothing goes wrong. Three of these four kinds can deadlock; moving credit cannot.

BEGIN;
UPDATE account SET balance = balance - 20 WHERE id = 1 /*action='transfer',controller='accounts',file='accounts.py%3A31'*/;
UPDATE account SET balance = balance + 20 WHERE id = 2 /*action='transfer',controller='accounts',file='accounts.py%3A32'*/;
COMMIT;

BEGIN;
UPDATE account SET balance = balance - 75 WHERE id = 4 /*action='transfer',controller='accounts',file='accounts.py%3A31'*/;
UPDATE account SET balance = balance + 75 WHERE id = 3 /*action='transfer',controller='accounts',file='accounts.py%3A32'*/;
COMMIT;

BEGIN;
UPDATE account SET balance = balance - 10 WHERE id = 2 /*action='transfer',controller='accounts',file='accounts.py%3A31'*/;
UPDATE account SET balance = balance + 10 WHERE id = 5 /*action='transfer',controller='accounts',file='accounts.py%3A32'*/;
COMMIT;

BEGIN;
UPDATE account SET balance = balance - 40 WHERE id = 5 /*action='transfer',controller='accounts',file='accounts.py%3A31'*/;
UPDATE account SET balance = balance + 40 WHERE id = 1 /*action='transfer',controller='accounts',file='accounts.py%3A32'*/;
COMMIT;

BEGIN;
INSERT INTO ticket (customer_id, subject) VALUES (2, 'Lost card') /*action='open',controller='tickets',file='tickets.py%3A12'*/;
UPDATE customer SET tickets = tickets + 1 WHERE id = 2 /*action='open',controller='tickets',file='tickets.py%3A13'*/;
COMMIT;

BEGIN;
INSERT INTO ticket (customer_id, subject) VALUES (3, 'New address') /*action='open',controller='tickets',file='tickets.py%3A12'*/;
UPDATE customer SET tickets = tickets + 1 WHERE id = 3 /*action='open',controller='tickets',file='tickets.py%3A13'*/;
COMMIT;

BEGIN;
INSERT INTO ticket (customer_id, subject) VALUES (1, 'Fees') /*action='open',controller='tickets',file='tickets.py%3A12'*/;
UPDATE customer SET tickets = tickets + 1 WHERE id = 1 /*action='open',controller='tickets',file='tickets.py%3A13'*/;
COMMIT;

BEGIN;
DELETE FROM account_tag WHERE account_id = 2 /*action='set_tags',controller='accounts',file='accounts.py%3A58'*/;
INSERT INTO account_tag (account_id, tag) VALUES (2, 'savings') /*action='set_tags',controller='accounts',file='accounts.py%3A59'*/;
COMMIT;

BEGIN;
DELETE FROM account_tag WHERE account_id = 4 /*action='set_tags',controller='accounts',file='accounts.py%3A58'*/;
INSERT INTO account_tag (account_id, tag) VALUES (4, 'joint') /*action='set_tags',controller='accounts',file='accounts.py%3A59'*/;
COMMIT;

BEGIN;
SELECT credit FROM card WHERE id IN (1, 2) ORDER BY id FOR UPDATE /*action='move_credit',controller='cards',file='cards.py%3A20'*/;
UPDATE card SET credit = credit - 5 WHERE id = 1 /*action='move_credit',controller='cards',file='cards.py%3A21'*/;
UPDATE card SET credit = credit + 5 WHERE id = 2 /*action='move_credit',controller='cards',file='cards.py%3A22'*/;
COMMIT;

BEGIN;
SELECT credit FROM card WHERE id IN (2, 1) ORDER BY id FOR UPDATE /*action='move_credit',controller='cards',file='cards.py%3A20'*/;
UPDATE card SET credit = credit - 5 WHERE id = 2 /*action='move_credit',controller='cards',file='cards.py%3A21'*/;
UPDATE card SET credit = credit + 5 WHERE id = 1 /*action='move_credit',controller='cards',file='cards.py%3A22'*/;
COMMIT;
