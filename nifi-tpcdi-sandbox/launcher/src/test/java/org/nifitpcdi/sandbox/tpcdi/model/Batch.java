package org.nifitpcdi.sandbox.tpcdi.model;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/** One directory of source files. */
record Batch(int id, LocalDate date, Path directory) {
    static Batch open(Path data, int id) throws IOException {
        Path directory = data.resolve("Batch" + id);
        String date = Files.readString(directory.resolve("BatchDate.txt")).strip();
        return new Batch(id, LocalDate.parse(date), directory);
    }

    boolean isHistorical() {
        return id == 1;
    }

    /** The day on which an event looks up its dimensions: its own in batch 1, and later the current versions'. */
    LocalDate lookupDay(LocalDate eventDay) {
        return isHistorical() ? eventDay : date;
    }

    /** Reads a delimited file, given the names of its fields with spaces between them. */
    List<Row> read(String file, String fields) throws IOException {
        List<String> names = List.of(fields.strip().split("\\s+"));
        Path path = directory.resolve(file);
        List<Row> rows = new ArrayList<>();
        if (file.endsWith(".csv")) {
            try (CsvReader<CsvRecord> csv = CsvReader.builder().ofCsvRecord(path)) {
                csv.forEach(line -> rows.add(Row.of(names, line.getFields())));
            }
        } else {
            Files.readAllLines(path).forEach(line -> rows.add(Row.of(names, List.of(line.split("\\|", -1)))));
        }
        return rows;
    }

    /** Reads a file that has two leading change-capture fields after batch 1. */
    List<Row> readChanges(String file, String fields) throws IOException {
        return read(file, isHistorical() ? fields : "CDC_FLAG CDC_DSN " + fields);
    }
}
