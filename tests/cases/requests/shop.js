// The requests of shop.py, with Node's mysql2 and statements that are prepared on the server.
const mysql = require("mysql2/promise");

const works = {
  async tag(connection, slug, lock) {
    if (lock === "named") await connection.execute("SELECT GET_LOCK(?, 30)", [slug]);
    const [found] = await connection.execute("SELECT id FROM tag WHERE slug = ?" + (lock === "row" ? " FOR UPDATE" : ""), [slug]);
    if (found.length === 0) await connection.execute("INSERT INTO tag (slug, made, token) VALUES (?, ?, ?)", [slug, new Date(), require("crypto").randomUUID()]);
  },
  async take(connection, amount, lock) {
    const [[row]] = await connection.execute("SELECT n FROM stock WHERE id = 1" + (lock === "row" ? " FOR UPDATE" : ""));
    await connection.execute("UPDATE stock SET n = ? WHERE id = 1", [row.n - Number(amount)]);
  },
  async move(connection, ...keys) {
    for (const key of keys) await connection.execute("UPDATE stock SET n = n + 1 WHERE id = ?", [Number(key)]);
  },
};

(async () => {
  const connection = await mysql.createConnection(process.env.DATABASE_URL);
  await connection.beginTransaction();
  await works[process.argv[2]](connection, ...process.argv.slice(3));
  await connection.commit();
  await connection.end();
})();
