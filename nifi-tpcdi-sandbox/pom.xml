<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.nifitpcdi</groupId>
    <artifactId>nifi-tpcdi</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>nifi-tpcdi-sandbox</artifactId>
  <packaging>pom</packaging>
  <description>What ./run starts: a real NiFi, databases, sample data and the command line</description>

  <modules>
    <module>standard-nar</module>
    <module>login-nar</module>
    <module>baseline-nar</module>
    <module>nifi</module>
    <module>servers</module>
    <module>sample-data</module>
    <module>launcher</module>
  </modules>
</project>
