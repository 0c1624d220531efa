package org.nifitpcdi.bench.cli;

import java.io.IOException;
import org.nifitpcdi.bench.database.MySql;
import org.nifitpcdi.bench.database.Postgresql;
import org.nifitpcdi.bench.database.Server;
import org.nifitpcdi.sandbox.cli.Sandbox;

/** The kinds of database that the benchmarks can start. */
enum Engine {
    POSTGRESQL,
    MYSQL;

    Server start(Sandbox sandbox) throws IOException {
        return switch (this) {
            case POSTGRESQL -> new Postgresql(sandbox.startPostgresql());
            // The largest table fits this pool, so that its size is measured and not the disk.
            case MYSQL -> new MySql(sandbox.startMysql(MySql.SERVER_OPTION, "--innodb-buffer-pool-size=4G"));
        };
    }
}
