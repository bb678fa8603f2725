"""The files that Moodle, Canvas and Blackboard hand out and take back.

The formats follow these sources:

Moodle, under mod/assign
    classes/downloader.php            names in the download: folders, flat, groups, anonymous
    gradingtable.php                  the worksheet's columns
    ../../user/action_redir.php       the columns of the list of participants
    feedback/offline/                 the import skips blank, outdated and too large grades
    feedback/file/importziplib.php    folders in a feedback zip, and group numbers for teams
Canvas, under lib
    content_zipper.rb                 names in the download
    gradebook_{exporter,importer}.rb  columns, extra rows, semicolons and decimal commas
Blackboard
    Its help page "Uploading or Downloading Grade Center Items for Working Offline" gives matching
    by username and column number, new text columns, and tabs in .xls. Names in the download, the
    form of a heading and UTF-16 are known only from other people's programs that read them.
"""
