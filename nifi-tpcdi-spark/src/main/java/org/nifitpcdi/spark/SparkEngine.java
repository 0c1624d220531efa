package org.nifitpcdi.spark;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Runs the query on the Parquet star. Nothing is cached: each run lists and reads the files. */
record SparkEngine(SparkSession spark, StarFolder star) implements Engine {
    @Override
    public Answer answer() throws IOException, InterruptedException {
        String query = Engine.query("star.sql");
        return Spark.attempt("Cannot run the query on Spark", () -> {
            StarFolder.TABLES.forEach(this::register);
            Dataset<Row> result = spark.sql(query);
            return new Answer(
                    List.of(result.columns()),
                    result.collectAsList().stream().map(SparkEngine::cells).toList());
        });
    }

    private void register(String table) {
        spark.read()
                // Otherwise brackets and braces in the folder's name are a pattern.
                .option("__globPaths__", false)
                .option("pathGlobFilter", StarFolder.FILES)
                .parquet(new Path(star.path().resolve(table).toUri()).toString())
                .withColumnRenamed("nation_name", "nationname")
                .createOrReplaceTempView(table);
    }

    private static List<String> cells(Row row) {
        return IntStream.range(0, row.size())
                .mapToObj(i -> Answer.cell(row.get(i)))
                .toList();
    }
}
