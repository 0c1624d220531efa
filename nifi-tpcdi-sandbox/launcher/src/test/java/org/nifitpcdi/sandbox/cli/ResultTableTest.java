package org.nifitpcdi.sandbox.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.nifitpcdi.sandbox.watch.Report;

class ResultTableTest {
    @Test
    void alignsNumbersRightAndLeavesEmptyCellsBlank() {
        List<Report> reports = List.of(
                new Report(1, "Initialization", "", "0.4", ""), new Report(2, "Batch 1", "4539962", "31.0", "100% OK"));

        assertThat(ResultTable.format(reports)).isEqualTo("""
                Phase              Rows  Seconds  Checks
                Initialization               0.4
                Batch 1         4539962     31.0  100% OK""");
    }
}
