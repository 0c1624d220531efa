<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.nifitpcdi</groupId>
    <artifactId>nifi-tpcdi</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>nifi-tpcdi-bench</artifactId>
  <description>./run bench: the processors in a real NiFi, each beside its baseline</description>

  <dependencies>
    <dependency>
      <groupId>org.nifitpcdi</groupId>
      <artifactId>nifi-tpcdi-launcher</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- Only so that it is built: NiFi loads it from its own target folder. -->
    <dependency>
      <groupId>org.nifitpcdi</groupId>
      <artifactId>nifi-tpcdi-baseline-nar</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.checkerframework</groupId>
      <artifactId>checker-qual</artifactId>
    </dependency>
    <dependency>
      <groupId>de.siegmar</groupId>
      <artifactId>fastcsv</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.avro</groupId>
      <artifactId>avro</artifactId>
      <exclusions>
        <!-- The launcher's silent logger needs the older API that it brings. -->
        <exclusion>
          <groupId>org.slf4j</groupId>
          <artifactId>slf4j-api</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.duckdb</groupId>
      <artifactId>duckdb_jdbc</artifactId>
    </dependency>
    <dependency>
      <groupId>org.nifitpcdi</groupId>
      <artifactId>nifi-tpcdi-launcher</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>bench</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>classpath-for-run</id>
            <phase>package</phase>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <!-- A long run, with its own command in docs/benchmarks.md. -->
          <excludes>
            <exclude>**/BenchIT.java</exclude>
            <exclude>**/*$*</exclude>
          </excludes>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
