C     The same from Fortran 77, with no module.
C
C     gfortran $(pkg-config --variable=fortran_sources sasbayes) \
C         examples/fortran/legacy.f $(pkg-config --libs sasbayes)
      PROGRAM LEGACY
      INTEGER MAXN
      PARAMETER (MAXN = 2000)
      DOUBLE PRECISION Q(MAXN), Y(MAXN), NONE(1), F, FERR, PROB, BEST
      INTEGER N, IRES, NCAND, ISTAT, I
      CHARACTER*200 LINE, MSG
      CHARACTER*20 MODEL

      N = 0
      OPEN (10, FILE='examples/two_populations.dat', STATUS='OLD')
   10 READ (10, '(A)', END=20) LINE
      IF (LINE(1:1) .NE. '#' .AND. N .LT. MAXN) THEN
         N = N + 1
         READ (LINE, *) Q(N), Y(N)
      END IF
      GO TO 10
   20 CLOSE (10)

C     Counts alone (4), q in 1/nm (2), default priors, 0.1 nat, seed 0.
      CALL SBSEL(N, Q, Y, NONE, 4, 2, '1..3*sphere', ' ', 0.1D0, 0,
     &           IRES, NCAND, ISTAT, MSG)
      IF (ISTAT .LT. 0) THEN
         PRINT *, MSG
         STOP 1
      END IF
      DO 30 I = 1, NCAND
         CALL SBCAND(IRES, I, MODEL, F, FERR, PROB, ISTAT, MSG)
         PRINT '(A, F12.2, F6.2, F8.4)', MODEL, F, FERR, PROB
   30 CONTINUE
      CALL SBNUM(IRES, 'best', BEST, ISTAT, MSG)
      CALL SBCAND(IRES, NINT(BEST), MODEL, F, FERR, PROB, ISTAT, MSG)
      PRINT '(2A)', 'Most probable: ', MODEL
      CALL SBFREE(IRES)
      END
