//! Files as people really save them give the same puzzles as clean ones.

use super::layouts::classic_files;
use super::*;
use std::fs;
use std::io::Write;

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

pub fn gzip(content: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(content).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn encodings_and_line_endings_change_nothing() {
    for file in classic_files() {
        let windows = file.replace('\n', "\r\n");
        let (head, tail) = file.as_bytes().split_at(100);
        let saved: [(&str, Vec<u8>); 10] = [
            ("byte-order mark", format!("\u{feff}{file}").into()),
            ("UTF-16 LE", utf16(&windows, u16::to_le_bytes)),
            ("UTF-16 BE", utf16(&file, u16::to_be_bytes)),
            ("gzipped UTF-16", gzip(&utf16(&file, u16::to_le_bytes))),
            ("joined gzip", [gzip(head), gzip(tail)].concat()),
            ("CR", file.replace('\n', "\r").into()),
            ("no last newline", file.trim_end().into()),
            ("trailing spaces", file.replace('\n', "  \n").into()),
            ("blank lines around", format!("\n\n{file}\n\n").into()),
            ("CRLF", windows.into()),
        ];
        for (way, content) in saved {
            assert_eq!(puzzles(content), both(), "{way}:\n{file}");
        }
    }
}

#[test]
fn a_title_above_any_layout_is_passed_over() {
    for file in classic_files().into_iter().filter(|file| !file.starts_with('<')) {
        for title in [
            "Sudoku",
            "My 2 hardest puzzles, May 2026",
            "Export 2026-12-25 10:22;;\n",
            "25.12.2026",
            "Legal middle game",
        ] {
            assert_eq!(puzzles(format!("{title}\n{file}")), both(), "{title}\n{file}");
        }
    }
}

#[test]
fn spreadsheets_may_save_a_table_their_own_way() {
    let first = zeros(FIRST);
    let second = zeros(SECOND);
    for table in [
        format!("ID,PUZZLE,Rating\n1,{first},2.5\n2,{second},3\n"),
        format!("Puzzles of May,,\n,,\nid,puzzle,rating\n1,{first},2\n,,\n\n2,{second},3\n,,\n"),
        format!("\"id\",\"puzzle\"\n\"1\",\"{first}\"\n\"2\",\"{second}\"\n"),
        format!("id, puzzle , note\n1, {first} , a\n2, {second} , b\n"),
        format!("sep=,\nid,puzzle\n1,'{first}\n2,\"=\"\"{second}\"\"\"\n"),
        format!("note,id,puzzle\n\"two\nlines\",1,{first}\nnote,id,puzzle\n,2,{second}\n"),
    ] {
        for delimiter in [",", ";", "\t"] {
            let table = table.replace(',', delimiter);
            let read = records(&table).into_iter().map(|record| (record.id, record.puzzle));
            let expected = ["1", "2"].map(String::from).into_iter().zip(both());
            assert_eq!(read.collect::<Vec<_>>(), expected.collect::<Vec<_>>(), "{table}");
        }
    }
}

#[test]
fn a_folder_is_read_by_name_and_its_other_files_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let paths = [folder.path().to_owned()];
    let open = || Reader::open(&paths, &ReadOptions::default()).unwrap();
    fs::write(folder.path().join("LICENSE"), "Free to use.\n").unwrap();
    fs::write(folder.path().join("README"), "Made in\n2026\nby hand.\n").unwrap();
    assert_holds(&open().next().unwrap().unwrap_err().cause, "the folder holds no puzzle");

    fs::create_dir(folder.path().join("b")).unwrap();
    fs::write(folder.path().join("b/deep.gz"), gzip(SECOND.as_bytes())).unwrap();
    fs::write(folder.path().join("index.tsv"), "file\tpuzzles\na.sdk\t1\n").unwrap();
    fs::write(folder.path().join("a.sdk"), rows(FIRST)).unwrap();
    fs::write(folder.path().join(".hidden"), FIRST).unwrap();
    let mut reader = open();
    let read: Vec<PuzzleRecord> = reader.by_ref().map(Result::unwrap).collect();
    assert!(read.iter().map(|record| &record.puzzle).eq(&both()));
    assert!(read[1].id.ends_with("deep.gz:1"), "{}", read[1].id);
    assert_holds(&reader.take_warnings()[0].to_string(), "LICENSE: line 1: skipped the file");
}
