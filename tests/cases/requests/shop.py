"""A small application. `shop.py WORK ARG...` is one request; `shop.py serve SOCKET` and `shop.py ask SOCKET WORK ARG...` go through a pool."""
import datetime, os, queue, socket, socketserver, sys, threading, uuid

import pymysql


def connect():
    return pymysql.connect(host=os.environ["MYSQL_HOST"], port=int(os.environ["MYSQL_TCP_PORT"]), user=os.environ["MYSQL_USER"],
                           password=os.environ["MYSQL_PWD"], database=os.environ["MYSQL_DATABASE"])


def tag(cursor, slug, lock=""):
    if lock == "named":
        cursor.execute("SELECT GET_LOCK(%s, 30)", slug)
    if not cursor.execute("SELECT id FROM tag WHERE slug = %s" + (" FOR UPDATE" if lock == "row" else ""), slug):
        cursor.execute("INSERT INTO tag (slug, made, token) VALUES (%s, %s, %s)", (slug, datetime.datetime.now(), str(uuid.uuid4())))


def note(cursor, slug):
    tag(cursor, slug)
    text = f"tag {cursor.lastrowid} is {slug}"
    cursor.execute("UPDATE stock SET n = n * 2 + %s WHERE id = 1", len(slug))
    cursor.execute("INSERT INTO note VALUES (%s, %s)", (slug, text))


def take(cursor, amount, lock=""):
    cursor.execute("SELECT n FROM stock WHERE id = 1" + (" FOR UPDATE" if lock == "row" else ""))
    cursor.execute("UPDATE stock SET n = %s WHERE id = 1", cursor.fetchone()[0] - int(amount))


def move(cursor, *keys):
    for key in keys:
        cursor.execute("UPDATE stock SET n = n + 1 WHERE id = %s", int(key))


def run(connection, work, *arguments):
    globals()[work](connection.cursor(), *arguments)
    connection.commit()


def serve(path):
    pool, mutex = queue.Queue(), threading.Lock()
    for _ in range(3):
        pool.put(connect())

    class Handler(socketserver.StreamRequestHandler):
        def handle(self):
            words, connection = self.rfile.readline().decode().split(), pool.get()
            try:
                with mutex if words[-1] == "mutex" else threading.Lock():
                    run(connection, *words)
                self.wfile.write(b"done")
            finally:
                pool.put(connection)

    socketserver.ThreadingUnixStreamServer(path, Handler).serve_forever()


if sys.argv[1] == "serve":
    serve(sys.argv[2])
elif sys.argv[1] == "ask":
    with socket.socket(socket.AF_UNIX) as client:
        client.connect(sys.argv[2])
        client.sendall(" ".join(sys.argv[3:]).encode() + b"\n")
        sys.exit(client.recv(4) != b"done")
else:
    run(connect(), *sys.argv[1:])
