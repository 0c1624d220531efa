package org.nifitpcdi.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.nifitpcdi.sandbox.Checkout;
import org.nifitpcdi.sandbox.tpch.TpchLoad;

/** A system that answers the analysis. */
@FunctionalInterface
interface Engine {
    /** Runs the query anew, and fetches every row. */
    Answer answer() throws IOException, InterruptedException;

    /** The query, after the file that says where its rows come from. */
    static String query(String tablesFile) throws IOException {
        Path folder = Checkout.sql(TpchLoad.WORKLOAD).resolve("analysis");
        return Files.readString(folder.resolve(tablesFile)) + Files.readString(folder.resolve("query.sql"));
    }
}
