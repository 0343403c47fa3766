include(GNUInstallDirs)

set(data ${CMAKE_INSTALL_DATAROOTDIR})
install(TARGETS lockscope)
install(FILES org.lockscope.LockScope.desktop DESTINATION ${data}/applications)
install(FILES org.lockscope.LockScope.metainfo.xml DESTINATION ${data}/metainfo)
install(FILES mime.xml DESTINATION ${data}/mime/packages RENAME lockscope.xml)
install(FILES ../resources/icons/lockscope.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
install(FILES ../resources/icons/lockscope.svg DESTINATION ${data}/icons/hicolor/scalable/mimetypes
        RENAME application-x-lockscope.svg)
install(FILES lockscope.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES completion.bash DESTINATION ${data}/bash-completion/completions RENAME lockscope)
install(FILES ../README.md DESTINATION ${data}/doc/lockscope)
install(DIRECTORY ../docs DESTINATION ${data}/doc/lockscope)
