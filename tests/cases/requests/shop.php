<?php
// The requests of shop.py, with PHP's PDO.
$database = new PDO(sprintf('mysql:host=%s;port=%s;dbname=%s', getenv('DB_HOST'), getenv('DB_PORT'), getenv('DB_NAME')), getenv('DB_USER'), getenv('DB_PASSWORD'));

function run($sql, ...$values)
{
    $statement = $GLOBALS['database']->prepare($sql);
    $statement->execute($values);
    return $statement->fetchColumn();
}

function tag($slug, $lock = '')
{
    if ($lock === 'named') run('SELECT GET_LOCK(?, 30)', $slug);
    if (!run('SELECT id FROM tag WHERE slug = ?' . ($lock === 'row' ? ' FOR UPDATE' : ''), $slug))
        run('INSERT INTO tag (slug, made, token) VALUES (?, ?, ?)', $slug, date('Y-m-d H:i:s'), bin2hex(random_bytes(16)));
}

function take($amount, $lock = '')
{
    run('UPDATE stock SET n = ? WHERE id = 1', run('SELECT n FROM stock WHERE id = 1' . ($lock === 'row' ? ' FOR UPDATE' : '')) - $amount);
}

function move(...$keys)
{
    foreach ($keys as $key) run('UPDATE stock SET n = n + 1 WHERE id = ?', $key);
}

$database->beginTransaction();
$argv[1](...array_slice($argv, 2));
$database->commit();
