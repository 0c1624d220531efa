package org.nifitpcdi.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.nifitpcdi.testing.ProcessorFixture.records;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.nifi.util.MockFlowFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.nifitpcdi.testing.ProcessorFixture;

class ListDirectoryTest {
    private final ProcessorFixture lister = new ProcessorFixture(new ListDirectory());

    @TempDir
    Path directory;

    @BeforeEach
    void createFiles() throws IOException {
        Files.writeString(directory.resolve("b [1].csv"), "abc");
        Files.writeString(directory.resolve("a.txt"), "");
        Files.writeString(Files.createDirectory(directory.resolve("sub")).resolve("c.csv"), "x");
        lister.with("Directory", directory.toString());
    }

    @Test
    void listsTheDirectorysOwnFilesInOrderAndKeepsAttributes() {
        MockFlowFile listing =
                lister.with("Directory", "${dir}").run(new byte[1], Map.of("dir", directory.toString()), "success");

        assertThat(records(listing)).containsExactly("{path:a.txt,size:0}", "{path:b [1].csv,size:3}");
        listing.assertAttributeEquals("record.count", "2");
        listing.assertAttributeEquals("dir", directory.toString());
    }

    @Test
    void patternMatchesRelativePathsDownToTheDepthAndThroughLinks() throws IOException {
        Files.createSymbolicLink(directory.resolve("link"), directory.resolve("sub"));

        assertThat(records(lister.with("Depth", "2")
                        .with("Path Pattern", "*/*.csv")
                        .succeed("")))
                .containsExactly("{path:link/c.csv,size:1}", "{path:sub/c.csv,size:1}");
    }

    @Test
    void noMatchIsAnEmptyListing() {
        lister.with("Path Pattern", "*.xml").succeed("").assertAttributeEquals("record.count", "0");
    }

    @Test
    void missingDirectoryFails() {
        assertThat(lister.with("Directory", directory.resolve("gone").toString())
                        .failure("trigger"))
                .contains("gone] does not exist");
    }

    @Test
    void unsetAttributeDoesNotListTheWorkingDirectory() {
        assertThat(lister.with("Directory", "${dir}").failure("trigger")).contains("[Directory] is empty");
    }

    @Test
    void malformedPatternFails() {
        assertThat(lister.with("Path Pattern", "{a").failure("trigger")).contains("{a");
    }
}
