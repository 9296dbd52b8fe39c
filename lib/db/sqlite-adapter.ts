import { AsyncLocalStorage } from "node:async_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { PrismaBetterSqlite3 } from "@prisma/adapter-better-sqlite3";
import type { Database } from "better-sqlite3";
import { beginWriting, isBusy, statementCache } from "./sql-sqlite";

const CACHE_KB = 64_000;

type Adapter = Awaited<ReturnType<PrismaBetterSqlite3["connect"]>>;

interface AdapterInternals {
  client: Database;
  onError(error: unknown): never;
}

interface Patience {
  waitMs: number;
  /** Prisma hides the cause among its own errors. */
  ranOut: boolean;
}

/** A deferred transaction fails at its first write if another process has written since it began. */
function beginImmediately(adapter: Adapter, internals: AdapterInternals, patienceNow: () => Patience): void {
  const start = adapter.startTransaction.bind(adapter);
  adapter.startTransaction = async (isolationLevel) => {
    const patience = patienceNow();
    const transaction = await start(isolationLevel);
    try {
      internals.client.exec("ROLLBACK");
      await beginWriting(internals.client, patience.waitMs);
    } catch (error) {
      patience.ranOut = isBusy(error);
      // Only this releases the adapter's lock.
      await transaction.rollback();
      internals.onError(error);
    }
    return transaction;
  };
}

/** With one connection, an unrelated write would join an open transaction and vanish with its rollback. */
function keepOutOfTransactions(adapter: Adapter, connection: Database): void {
  const afterTransaction =
    <Query, Result>(run: (query: Query) => Promise<Result>) =>
    async (query: Query): Promise<Result> => {
      while (connection.inTransaction) await sleep(1);
      return run(query);
    };
  adapter.queryRaw = afterTransaction(adapter.queryRaw.bind(adapter));
  adapter.executeRaw = afterTransaction(adapter.executeRaw.bind(adapter));
}

/** The stock adapter, with the two ways in which it loses writes closed. */
export class SqliteAdapter extends PrismaBetterSqlite3 {
  private readonly patience = new AsyncLocalStorage<Patience>();
  private opened?: Promise<{
    adapter: Adapter;
    connection: Database;
    prepared: ReturnType<typeof statementCache>;
  }>;

  override async connect(): Promise<Adapter> {
    return (await (this.opened ??= this.open())).adapter;
  }

  /** A query of `Sql` on Prisma's connection, without Prisma's cost for its start and for each row. */
  async all(text: string, values: unknown[]): Promise<unknown[]> {
    const { connection, prepared } = await (this.opened ??= this.open());
    while (connection.inTransaction) await sleep(1);
    return prepared(text).safeIntegers(false).all(values);
  }

  /** Gives undefined if another connection keeps the write lock for longer than `waitMs`. */
  async unlessLocked<Result>(waitMs: number, transact: () => Promise<Result>): Promise<Result | undefined> {
    const patience = { waitMs, ranOut: false };
    try {
      return await this.patience.run(patience, transact);
    } catch (error) {
      if (!patience.ranOut) throw error;
    }
  }

  /** Prisma closes the connection only if it has used it. */
  async close(): Promise<void> {
    const opened = this.opened;
    this.opened = undefined;
    (await opened)?.connection.close();
  }

  private async open(): NonNullable<SqliteAdapter["opened"]> {
    const adapter = await super.connect();
    const internals = adapter as unknown as AdapterInternals;
    internals.client.pragma("synchronous = NORMAL");
    // What a person deletes must not stay readable in the file's free pages.
    internals.client.pragma("secure_delete = ON");
    // Enough for the sessions and findings that the lists go through at 10 GB of logs.
    internals.client.pragma(`cache_size = -${CACHE_KB}`);
    const waitMs = Number(internals.client.pragma("busy_timeout", { simple: true }));
    beginImmediately(adapter, internals, () => this.patience.getStore() ?? { waitMs, ranOut: false });
    keepOutOfTransactions(adapter, internals.client);
    return { adapter, connection: internals.client, prepared: statementCache(internals.client) };
  }
}
