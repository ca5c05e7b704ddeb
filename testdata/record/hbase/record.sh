#!/bin/sh
# Records the scenarios of Record.java. Needs Java 17 and Maven.
# usage: record.sh [RELEASE [FOLDER]]
set -eu
here=$(cd "$(dirname "$0")" && pwd)
release=${1:-2.6.3}
out=${2:-$here/../../logs/hbase/$release}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

mvn -B -q -f "$here/pom.xml" -Dhbase="$release" dependency:build-classpath -Dmdep.outputFile="$work/classpath"
classpath=$work:$(cat "$work/classpath")
javac -nowarn -proc:none -cp "$classpath" -d "$work" "$here/Record.java"
mkdir -p "$out"
java -cp "$classpath" -Djava.net.preferIPv4Stack=true -Duser.name=hbase \
	--add-opens java.base/java.nio=ALL-UNNAMED --add-opens java.base/sun.nio.ch=ALL-UNNAMED \
	--add-opens java.base/java.lang=ALL-UNNAMED --add-opens java.base/jdk.internal.misc=ALL-UNNAMED \
	Record "$work" "$out"
gzip -9nf "$out"/*.trace.log
