import { setTimeout as sleep } from "node:timers/promises";
import { PrismaBetterSqlite3 } from "@prisma/adapter-better-sqlite3";
import type { Database } from "better-sqlite3";

type Adapter = Awaited<ReturnType<PrismaBetterSqlite3["connect"]>>;

interface AdapterInternals {
  client: Database;
  onError(error: unknown): never;
}

/** A deferred transaction fails at its first write if another process has written since it began. */
function beginImmediately(adapter: Adapter, internals: AdapterInternals): void {
  const start = adapter.startTransaction.bind(adapter);
  adapter.startTransaction = async (isolationLevel) => {
    const transaction = await start(isolationLevel);
    try {
      internals.client.exec("ROLLBACK; BEGIN IMMEDIATE");
    } catch (error) {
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
  override async connect(): Promise<Adapter> {
    const adapter = await super.connect();
    const internals = adapter as unknown as AdapterInternals;
    internals.client.pragma("synchronous = NORMAL");
    beginImmediately(adapter, internals);
    keepOutOfTransactions(adapter, internals.client);
    return adapter;
  }
}
